package shop;

/** Turns a cart into a charge. */
final class Checkout {
    private static final long FREE_SHIPPING_FROM = 4_000;
    private static final long PARCEL = 490;

    private final Stock stock;

    Checkout(Stock stock) {
        this.stock = stock;
    }

    long charge(Cart cart) {
        int parcels = 1;
        for (Cart.Item item : cart.items()) {
            if (!stock.take(item)) {
                parcels++;
            }
        }
        long total = cart.total();
        return total + shipping(total, parcels);
    }

    private static long shipping(long total, int parcels) {
        if (total >= FREE_SHIPPING_FROM) {
            return 0;
        }
        return PARCEL * parcels;
    }
}
