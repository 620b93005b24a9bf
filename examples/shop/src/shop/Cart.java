package shop;

import java.util.List;

/** What one customer buys, and on what terms. */
record Cart(List<Item> items, Pricing pricing) {
    record Item(int product, long cents, int quantity) {}

    long total() {
        long total = 0;
        for (Item item : items) {
            total += pricing.price(item);
        }
        return total;
    }
}
