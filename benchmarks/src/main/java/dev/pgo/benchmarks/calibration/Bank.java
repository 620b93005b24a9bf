package dev.pgo.benchmarks.calibration;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The real workload: four tellers serve unseeded random requests against a few shared rows of an H2 database, so that
 * they wait for one another's locks. No two runs are alike. Its one argument is the chance that a request is audited.
 */
public final class Bank {
    /** The method whose calls that chance sets. */
    static final String AUDIT = Bank.class.getName() + ".audit(J)J";

    private static final String URL = "jdbc:h2:mem:bank;DB_CLOSE_DELAY=-1;LOCK_TIMEOUT=60000";
    private static final int TELLERS = 4;
    private static final int ACCOUNTS = 20;
    private static final int AUDIT_ROUNDS = 400;

    private final AtomicInteger requestsLeft = new AtomicInteger(2000);
    private final double auditChance;

    private Bank(double auditChance) {
        this.auditChance = auditChance;
    }

    public static void main(String[] args) throws Exception {
        try (Connection connection = DriverManager.getConnection(URL);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE account(id INT PRIMARY KEY, balance BIGINT)");
            statement.execute("INSERT INTO account SELECT x - 1, 1000 FROM SYSTEM_RANGE(1, " + ACCOUNTS + ")");
            statement.execute("CREATE TABLE ledger(id IDENTITY PRIMARY KEY, account INT, amount INT)");
            statement.execute("CREATE INDEX ON ledger(account)");
        }
        Callable<Long> teller = new Bank(Double.parseDouble(args[0]))::serve;
        ExecutorService pool = Executors.newFixedThreadPool(TELLERS);
        try {
            for (Future<Long> done : pool.invokeAll(Collections.nCopies(TELLERS, teller))) {
                done.get();
            }
        } finally {
            pool.shutdown();
        }
    }

    private long serve() throws SQLException {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        long digest = 0;
        try (Connection connection = DriverManager.getConnection(URL)) {
            connection.setAutoCommit(false);
            while (requestsLeft.getAndDecrement() > 0) {
                int account = random.nextInt(ACCOUNTS);
                if (random.nextInt(4) == 0) {
                    digest += turnover(connection, account);
                } else {
                    transfer(connection, account, random.nextInt(ACCOUNTS), random.nextInt(-100, 100));
                }
                connection.commit();
                if (random.nextDouble() < auditChance) {
                    digest = audit(digest);
                }
            }
        }
        return digest;
    }

    /** Locks the lower account first, so that tellers wait but never deadlock. */
    private static void transfer(Connection connection, int one, int other, int amount) throws SQLException {
        String book = "UPDATE account SET balance = balance + ? WHERE id = ?";
        update(connection, book, amount, Math.min(one, other));
        update(connection, book, -amount, Math.max(one, other));
        update(connection, "INSERT INTO ledger(amount, account) VALUES (?, ?)", amount, one);
    }

    private static void update(Connection connection, String sql, int amount, int account) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setInt(1, amount);
            statement.setInt(2, account);
            statement.executeUpdate();
        }
    }

    private static long turnover(Connection connection, int account) throws SQLException {
        try (PreparedStatement query =
                connection.prepareStatement("SELECT SUM(ABS(amount)) FROM ledger WHERE account = ?")) {
            query.setInt(1, account);
            try (ResultSet sum = query.executeQuery()) {
                return sum.next() ? sum.getLong(1) : 0;
            }
        }
    }

    private static long audit(long digest) {
        long mixed = digest;
        for (int round = 0; round < AUDIT_ROUNDS; round++) {
            mixed = Long.rotateLeft(mixed * 31 + round, 7);
        }
        return mixed;
    }
}
