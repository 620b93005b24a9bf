package shop;

/** A way to price an item, in cents. */
interface Pricing {
    long price(Cart.Item item);

    record ListPrice() implements Pricing {
        @Override
        public long price(Cart.Item item) {
            return item.cents() * item.quantity();
        }
    }

    record Coupon(int percent) implements Pricing {
        @Override
        public long price(Cart.Item item) {
            long price = item.cents() * item.quantity() * (100 - percent) / 100;
            while (price % 10 != 9) {
                price--;
            }
            return price;
        }
    }
}
