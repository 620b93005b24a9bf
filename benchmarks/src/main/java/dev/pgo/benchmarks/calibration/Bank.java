package dev.pgo.benchmarks.calibration;

import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.h2.mvstore.Cursor;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;

/**
 * The real workload: four tellers serve unseeded random requests from two maps of H2's storage engine. They race for
 * the maps' roots and retry when they lose, and the trees grow differently each time, so no two runs are alike. Its one
 * argument is the chance that a request is audited.
 */
public final class Bank {
    /** The method whose calls that chance sets. */
    static final String AUDIT = Bank.class.getName() + ".audit(J)J";

    /** Its caller, whose branch odds change with it. */
    static final String SERVE = Bank.class.getName() + ".serve()J";

    private static final int TELLERS = 4;
    private static final int REQUESTS = 5000;
    private static final int ACCOUNTS = 20;
    private static final int AUDIT_ROUNDS = 100;

    private final AtomicInteger requests = new AtomicInteger();
    private final MVMap<Integer, Long> balances;
    private final MVMap<Integer, Integer> ledger;
    private final double auditChance;

    private Bank(MVStore store, double auditChance) {
        this.auditChance = auditChance;
        balances = store.openMap("balances");
        ledger = store.openMap("ledger");
        for (int account = 0; account < ACCOUNTS; account++) {
            balances.put(account, 0L);
        }
    }

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(TELLERS);
        try (MVStore store = MVStore.open(null)) {
            Callable<Long> teller = new Bank(store, Double.parseDouble(args[0]))::serve;
            for (Future<Long> done : pool.invokeAll(Collections.nCopies(TELLERS, teller))) {
                done.get();
            }
        } finally {
            pool.shutdown();
        }
    }

    private long serve() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        long digest = 0;
        for (int request = requests.getAndIncrement(); request < REQUESTS; request = requests.getAndIncrement()) {
            int account = random.nextInt(ACCOUNTS);
            if (random.nextInt(4) == 0) {
                digest += turnover(account);
            } else {
                book(request, account, random.nextInt(-100, 100));
            }
            if (random.nextDouble() < auditChance) {
                digest = audit(digest);
            }
        }
        return digest;
    }

    private void book(int request, int account, int amount) {
        long balance;
        do {
            balance = balances.getOrDefault(account, 0L);
        } while (!balances.replace(account, balance, balance + amount));
        ledger.put(account * REQUESTS + request, amount);
    }

    private long turnover(int account) {
        long sum = 0;
        Cursor<Integer, Integer> entries = ledger.cursor(account * REQUESTS, (account + 1) * REQUESTS - 1, false);
        while (entries.hasNext()) {
            entries.next();
            sum += Math.abs(entries.getValue());
        }
        return sum;
    }

    private static long audit(long digest) {
        long mixed = digest;
        for (int round = 0; round < AUDIT_ROUNDS; round++) {
            mixed = Long.rotateLeft(mixed * 31 + round, 7);
        }
        return mixed;
    }
}
