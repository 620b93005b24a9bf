package shop;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Fills carts at random. One seed always gives the same carts. */
final class Customers {
    private final Traffic traffic;
    private final Random random;

    Customers(Traffic traffic, long seed) {
        this.traffic = traffic;
        this.random = new Random(seed);
    }

    Cart nextCart() {
        List<Cart.Item> items = new ArrayList<>();
        for (int left = 1 + random.nextInt(traffic.mostItems()); left > 0; left--) {
            int product = random.nextInt(Stock.PRODUCTS);
            int quantity = random.nextDouble() < traffic.bulkRate() ? 12 : 1;
            items.add(new Cart.Item(product, 300 + 10L * product, quantity));
        }
        return new Cart(items, nextPricing());
    }

    private Pricing nextPricing() {
        if (random.nextDouble() < traffic.couponRate()) {
            return new Pricing.Coupon(20);
        }
        return new Pricing.ListPrice();
    }
}
