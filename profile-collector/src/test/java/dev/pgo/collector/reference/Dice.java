package dev.pgo.collector.reference;

import java.lang.reflect.InvocationTargetException;
import java.util.Random;

/** The seeded choices of generated code, and the program that runs it: {@code Dice CLASSES}. */
public class Dice {
    /** Loops and handlers leave when this runs out. */
    public static int fuel;

    private static final Random RANDOM = new Random(1);
    private static final Object[] OBJECTS = {"a", "b", "c", 1, 2.5, new int[0], null};

    /** Generated classes extend this one, so their call of {@code super(...)} can fail. */
    public Dice(int divisor) {
        fuel -= 1 / divisor;
    }

    public static int roll(int sides) {
        return RANDOM.nextInt(sides);
    }

    public static Object any() {
        return OBJECTS[roll(OBJECTS.length)];
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        int thrown = 0;
        for (int i = 0; i < Integer.parseInt(args[0]); i++) {
            Class<?> type = Class.forName("Generated" + i);
            for (int run = 0; run < 300; run++) {
                fuel = 20;
                try {
                    if (run % 2 == 0) {
                        type.getMethod("run").invoke(null);
                    } else {
                        type.getConstructor().newInstance();
                    }
                } catch (InvocationTargetException e) {
                    if (e.getCause() instanceof Error) {
                        throw e;
                    }
                    thrown++;
                }
            }
        }
        System.out.println(thrown + " " + RANDOM.nextLong());
    }
}
