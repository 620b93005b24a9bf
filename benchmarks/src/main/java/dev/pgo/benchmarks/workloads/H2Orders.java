package dev.pgo.benchmarks.workloads;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Random;

/** Fills an in-memory database, then looks rows up, updates them and runs grouped joins. */
final class H2Orders implements Workload {
    private static final int CUSTOMERS = 500;
    private static final int ORDERS = 10_000;

    private final int transactions;
    private final int reports;

    /** The second input has few transactions and many reports. */
    H2Orders(boolean mostlyReports) {
        transactions = mostlyReports ? 1000 : 10_000;
        reports = mostlyReports ? 60 : 10;
    }

    @Override
    public long iterate() throws SQLException {
        Random random = new Random(1);
        try (Connection db = DriverManager.getConnection("jdbc:h2:mem:");
                Statement sql = db.createStatement()) {
            sql.execute("create table customer(id int primary key, region varchar(20))");
            sql.execute("create table orders(id int primary key, customer int, amount int)");
            sql.execute("create index by_customer on orders(customer)");
            sql.execute("insert into customer select x, 'r' || mod(x, 12) from system_range(0, " + CUSTOMERS + ")");
            try (PreparedStatement insert = db.prepareStatement("insert into orders values (?, ?, ?)")) {
                for (int id = 0; id < ORDERS; id++) {
                    insert.setInt(1, id);
                    insert.setInt(2, random.nextInt(CUSTOMERS));
                    insert.setInt(3, random.nextInt(1000));
                    insert.executeUpdate();
                }
            }
            return transact(db, random) + report(db);
        }
    }

    private long transact(Connection db, Random random) throws SQLException {
        long digest = 0;
        try (PreparedStatement select = db.prepareStatement("select sum(amount) from orders where customer = ?");
                PreparedStatement update = db.prepareStatement("update orders set amount = amount + 1 where id = ?")) {
            for (int i = 0; i < transactions; i++) {
                select.setInt(1, random.nextInt(CUSTOMERS));
                digest += sum(select);
                update.setInt(1, random.nextInt(ORDERS));
                update.executeUpdate();
            }
        }
        return digest;
    }

    private long report(Connection db) throws SQLException {
        long digest = 0;
        try (PreparedStatement report = db.prepareStatement("select sum(o.amount), c.region from orders o"
                + " join customer c on c.id = o.customer where o.amount > ? group by c.region order by 1")) {
            for (int i = 0; i < reports; i++) {
                report.setInt(1, i);
                digest += sum(report);
            }
        }
        return digest;
    }

    private static long sum(PreparedStatement query) throws SQLException {
        long sum = 0;
        try (ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
                sum += rows.getLong(1);
            }
        }
        return sum;
    }
}
