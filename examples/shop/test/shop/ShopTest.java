package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShopTest {
    @Test
    void aSmallOrderPaysForShipping() {
        Cart cart = new Cart(List.of(new Cart.Item(1, 1_000, 1)), new Pricing.ListPrice());

        assertEquals(1_490, new Checkout(new Stock()).charge(cart));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4, 7})
    void everyOrderCostsSomething(int mostItems) {
        Customers customers = new Customers(new Traffic(mostItems, 0.1, 0.1), 1);
        Checkout checkout = new Checkout(new Stock());

        for (int order = 0; order < 100; order++) {
            assertTrue(checkout.charge(customers.nextCart()) > 0);
        }
    }

    @Test
    void noCartIsEmpty() {
        Customers customers = new Customers(new Traffic(7, 0.5, 0.5), 1);

        for (int order = 0; order < 100_000; order++) {
            assertTrue(customers.nextCart().total() > 0);
        }
    }
}
