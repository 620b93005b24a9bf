package shop;

import java.util.Map;

/** Prices a day's orders: {@code java shop.Shop [weekday|sale [SEED]]}. A sale has bigger carts and more coupons. */
public final class Shop {
    private static final int ORDERS = 20_000;
    private static final Map<String, Traffic> DAYS =
            Map.of("weekday", new Traffic(4, 0.04, 0.0), "sale", new Traffic(7, 0.70, 0.15));

    private Shop() {}

    public static void main(String[] args) {
        Traffic traffic = DAYS.get(args.length == 0 ? "weekday" : args[0]);
        if (traffic == null) {
            System.err.println("Usage: java shop.Shop [weekday|sale [SEED]]");
            System.exit(2);
        }
        Customers customers = new Customers(traffic, args.length > 1 ? Long.parseLong(args[1]) : 1);
        Checkout checkout = new Checkout(new Stock());
        long cents = 0;
        for (int i = 0; i < ORDERS; i++) {
            cents += checkout.charge(customers.nextCart());
        }
        System.out.println(ORDERS + " orders, " + cents / 100 + " euros");
    }
}
