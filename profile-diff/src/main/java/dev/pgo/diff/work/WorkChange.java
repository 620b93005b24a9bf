package dev.pgo.diff.work;

import java.util.List;
import java.util.function.Supplier;

/** One method's part in a change of work. Amounts are per run, or per operation. */
public final class WorkChange {
    private final Account account;
    private final double growth;
    private final Supplier<Place> place;

    /**
     * Where a method's change is largest.
     *
     * @param method the method that holds the place: the change's own, or one that its code moved into
     * @param line in B's source; 0 if unknown, or if B lacks the method
     * @param call the method called there, or empty if the change is in the method's own instructions
     * @param growth the part of the change that is at this place
     */
    public record Place(String method, String source, int line, String call, double growth) {}

    WorkChange(Account account, double growth, Supplier<Place> place) {
        this.account = account;
        this.growth = growth;
        this.place = place;
    }

    /** Returns its name in B, or in A if B lacks it. */
    public String name() {
        return account.name;
    }

    /** Returns its own work in A. */
    public double a() {
        return account.a.work;
    }

    /** Returns its own work in B. */
    public double b() {
        return account.b.work;
    }

    /** Returns the work that it accounts for, which is negative if B does less. */
    public double growth() {
        return growth;
    }

    /** Returns the methods that its code moved into or came from. Their work is counted here, and nowhere else. */
    public List<String> moved() {
        return List.copyOf(account.moved);
    }

    /** Works out where the change is largest. */
    public Place place() {
        return place.get();
    }
}
