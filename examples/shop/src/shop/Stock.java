package shop;

import java.util.Arrays;

/** The shelves. They hold enough for a weekday, but not for a sale. */
final class Stock {
    static final int PRODUCTS = 200;
    private static final int SHELF = 400;

    private final int[] shelves = new int[PRODUCTS];

    Stock() {
        Arrays.fill(shelves, SHELF);
    }

    /** Takes an item off its shelf, or returns false if it must be ordered. */
    boolean take(Cart.Item item) {
        if (shelves[item.product()] < item.quantity()) {
            return false;
        }
        shelves[item.product()] -= item.quantity();
        return true;
    }
}
