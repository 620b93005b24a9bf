package dev.pgo.collector.programs;

import java.io.IOException;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.logging.LogManager;
import org.mockito.Mockito;

/** Small hosts that agents have hurt. The first argument names the method to run. */
@SuppressWarnings({"ClassInitializationDeadlock", "DirectInvocationOnMock", "StaticGuardedByInstance"})
public final class Scenes {
    private static final Object LOCK = new Object();
    private static int sink;

    /** Its default serial version depends on its members. */
    public static class Bean implements Serializable {
        int twice(int i) {
            return i > 0 ? 2 * i : 0;
        }
    }

    static class Parent {
        static {
            Child.early();
        }
    }

    static final class Child extends Parent {
        static final List<String> LATE = new ArrayList<>();

        static void early() {
            sink++;
        }
    }

    public static final class OwnLogManager extends LogManager {}

    private Scenes() {}

    static void tick() {
        sink++;
    }

    static void reflection() {
        System.out.println(ObjectStreamClass.lookup(Bean.class).getSerialVersionUID());
        System.out.println(Arrays.toString(Bean.class.getDeclaredFields()) + Bean.class.getDeclaredMethods().length);
        Module base = Object.class.getModule();
        Module own = Scenes.class.getModule();
        System.out.println(base.isOpen("java.lang", own) + " " + base.isExported("jdk.internal.misc", own));
        System.out.println(Thread.activeCount());
    }

    static void beforeInitialisation() {
        System.out.println(Child.LATE);
    }

    static void logging() {
        System.setProperty("java.util.logging.manager", OwnLogManager.class.getName());
        System.out.println(LogManager.getLogManager().getClass());
    }

    static void nulls() {
        List<String> none = sink == 0 ? null : new ArrayList<>();
        StringBuilder seen = new StringBuilder();
        Appendable nowhere = sink == 0 ? null : seen;
        for (int i = 0; i < 4; i++) {
            try {
                switch (i) {
                    case 0 -> none.clear();
                    case 1 -> none.add("");
                    case 2 -> none.set(0, "");
                    default -> nowhere.append("", 0, 0);
                }
            } catch (NullPointerException | IOException e) {
                System.out.println(e.getMessage() + " " + e.getStackTrace()[0]);
            }
        }
    }

    static int descend(int depth) {
        sink++;
        try {
            return depth < 0 ? 0 : descend(depth + 1) + 1;
        } finally {
            sink--;
        }
    }

    static void overflow() {
        for (int i = 0; i < 20; i++) {
            try {
                descend(0);
            } catch (StackOverflowError e) {
                tick();
            }
        }
        System.out.println(sink);
    }

    static int locked(List<Integer> numbers, int i) {
        synchronized (LOCK) {
            while (i % 8 != 0) {
                i++;
            }
            synchronized (numbers) {
                try {
                    if (i % 16 == 0 || numbers.isEmpty()) {
                        return numbers.get(i % 3);
                    }
                } catch (IndexOutOfBoundsException e) {
                    sink++;
                } finally {
                    sink--;
                }
            }
        }
        return 0;
    }

    static void monitors() {
        List<Integer> numbers = List.of(1, 2);
        for (int i = 0; i < 100_000; i++) {
            sink += locked(numbers, i);
        }
    }

    static int ask(IntSupplier supplier) {
        return supplier.getAsInt();
    }

    static Object apply(Function<String, ?> function) {
        return function.apply("7");
    }

    static void generatedNames() {
        ask(() -> 1);
        ask(() -> 2);
        ask("text"::length);
        ask((IntSupplier) Proxy.newProxyInstance(
                Scenes.class.getClassLoader(), new Class<?>[] {IntSupplier.class}, (proxy, method, arguments) -> 3));
        apply(Integer::parseInt);
        apply((Function<String, Object> & Serializable) StringBuilder::new);
    }

    static void mocks() {
        Bean mock = Mockito.mock(Bean.class);
        Mockito.when(mock.twice(1)).thenReturn(7);
        Bean spy = Mockito.spy(new Bean());
        int before = new Bean().twice(3);
        try (var mocked = Mockito.mockStatic(Scenes.class)) {
            mocked.when(() -> ask(null)).thenReturn(9);
            System.out.println(mock.twice(1) + " " + spy.twice(2) + " " + before + " " + ask(null));
        }
        ask(Mockito.mock(IntSupplier.class));
    }

    static void hook() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                Thread.sleep(300);
            } catch (InterruptedException e) {
                return;
            }
            tick();
        }));
        Thread.currentThread().interrupt();
        System.exit(0);
    }

    static void halt() {
        tick();
        Runtime.getRuntime().halt(0);
    }

    static void serve() throws Exception {
        tick();
        System.out.println("ready");
        Thread.sleep(600_000);
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        Scenes.class.getDeclaredMethod(args[0]).invoke(null);
    }
}
