package dev.pgo.diff.internal.tests;

import dev.pgo.format.internal.name.JvmName;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * One side's code, set against the other's: which methods differ, which belong to the tests, and which depend on chance.
 *
 * <p>A method bears on a test that ran it. One that no test ran, such as an initialiser or a {@code BeforeAll} method,
 * bears on every test that ran a method of its class.
 */
final class SuiteCode {
    /** The JDK's clocks, its generators that seed themselves, and what depends on the garbage collector. */
    private static final Pattern CHANCE = Pattern.compile("java\\.(?:"
            + "lang\\.System\\.(?:nanoTime|currentTimeMillis|identityHashCode|gc)\\("
            + "|lang\\.(?:Strict)?Math\\.random\\("
            + "|lang\\.Thread\\.sleep\\("
            + "|lang\\.ref\\.(?:Soft|Weak)Reference\\.<init>"
            + "|time\\.[\\w.]+\\.now\\(|time\\.Clock\\.system"
            + "|util\\.(?:Random|SplittableRandom|Date|GregorianCalendar)\\.<init>\\(\\)"
            + "|util\\.Calendar\\.getInstance\\("
            + "|util\\.Collections\\.shuffle\\(Ljava/util/List;\\)"
            + "|util\\.UUID\\.randomUUID\\("
            + "|util\\.concurrent\\.ThreadLocalRandom\\.|util\\.random\\.RandomGenerator\\.(?:of|getDefault)\\("
            + "|security\\.(?:SecureRandom|KeyPairGenerator)\\."
            + "|(?:io\\.File|nio\\.file\\.Files)\\.createTemp)");

    /** Lambdas and anonymous classes are renumbered when others are added, so methods are looked up without numbers. */
    private final Map<String, List<MethodShape>> byKey = new HashMap<>();

    private final Map<String, List<MethodProfile>> byName = new HashMap<>();
    private final Map<String, String> classOf = new HashMap<>();
    private final Set<String> classes = new HashSet<>();
    private final Set<String> ranByTests = new HashSet<>();

    private final Set<String> edited = new HashSet<>();
    private final Set<String> unmatched = new HashSet<>();
    private final Set<String> chancy = new HashSet<>();

    // Top-level classes, by what a method of theirs that no test ran does.
    private final Set<String> withEditedSetUp = new HashSet<>();
    private final Set<String> withEditedSource = new HashSet<>();
    private final Set<String> withChancySetUp = new HashSet<>();

    private final Set<String> testClasses = new HashSet<>();

    SuiteCode(Profile profile, Collection<MeasuredTest> tests, Set<String> inTestFolders) {
        for (MethodProfile method : profile.methods()) {
            byName.computeIfAbsent(method.name(), name -> new ArrayList<>()).add(method);
            byKey.computeIfAbsent(JvmName.unnumbered(method.name()), key -> new ArrayList<>())
                    .add(method.shape());
            classes.add(classOf(method.name()));
        }
        inTestFolders.forEach(name -> testClasses.add(classOf(name + ".<init>()V")));
        for (MeasuredTest test : tests) {
            ranByTests.addAll(test.entries().keySet());
            String name = test.name();
            for (int end = 1; end < name.length(); end++) {
                if (".$[".indexOf(name.charAt(end)) >= 0 && classes.contains(name.substring(0, end))) {
                    testClasses.add(name.substring(0, end));
                }
            }
        }
    }

    /** Works out what differs from the other side. It must be called once, before any question is asked. */
    void compareWith(SuiteCode other) {
        byName.forEach((name, records) -> {
            String owner = classOf(name);
            List<MethodShape> before = other.byKey.get(JvmName.unnumbered(name));
            if (before == null && other.classes.contains(owner)) {
                unmatched.add(name);
            } else if (before != null
                    && records.stream().noneMatch(own -> before.stream().anyMatch(old -> same(own.shape(), old)))) {
                edited.add(name);
            }
            // What a redefined method costs depends on whether a test comes before or after that.
            if (records.size() > 1 || drawsOnChance(records.get(0))) {
                chancy.add(name);
            }
            if (!ranByTests.contains(name)) {
                noteSetUp(name, owner, records.get(0).counts().entries() != 0);
            }
        });
    }

    /** Arguments can be made while tests are discovered, before anything is counted. */
    private void noteSetUp(String name, String owner, boolean ran) {
        boolean initialises = name.endsWith(".<clinit>()V");
        if (name.endsWith(")V")) {
            if (edited.contains(name)
                    ? ran || initialises
                    : unmatched.contains(name) && ran && !testClasses.contains(owner)) {
                withEditedSetUp.add(owner);
            }
        } else if (edited.contains(name) && (ran || testClasses.contains(owner))) {
            (testClasses.contains(owner) ? withEditedSource : withEditedSetUp).add(owner);
        }
        if (ran && chancy.contains(name)) {
            withChancySetUp.add(owner);
        }
    }

    /** Returns whether the method is on both sides, with other code. */
    boolean isEdited(String method) {
        return edited.contains(method);
    }

    /** Returns whether the method was edited, or the other side has its class without it. */
    boolean differs(String method) {
        return edited.contains(method) || unmatched.contains(method);
    }

    boolean isTestCode(String method) {
        return testClasses.contains(classOf(method));
    }

    /** Returns whether any code that bears on a test differs. */
    boolean differsFor(MeasuredTest test) {
        return test.ran(method -> differs(method) || withEditedSetUp.contains(classOf(method)));
    }

    /**
     * Returns whether a test's own code differs. A benchmark's class often holds the code that it measures, so there only
     * the benchmark method and the set-up count.
     */
    boolean wasEdited(MeasuredTest test) {
        String unparameterised = test.name().split("\\[", -1)[0];
        String simpleName = unparameterised.substring(unparameterised.lastIndexOf('.') + 1);
        boolean takesArguments = !unparameterised.equals(test.name());
        boolean benchmark = test.isBenchmark();
        return test.ran(method -> isTestCode(method)
                && ((differs(method)
                                && (!benchmark
                                        || method.contains("." + simpleName + "(")
                                        || method.contains(".lambda$" + simpleName + "$")))
                        || withEditedSetUp.contains(classOf(method))
                        || (takesArguments && !benchmark && withEditedSource.contains(classOf(method)))));
    }

    /** Returns whether a test's work may vary by itself. */
    boolean dependsOnChance(MeasuredTest test) {
        return test.isThreaded()
                || test.ran(method -> chancy.contains(method) || withChancySetUp.contains(classOf(method)));
    }

    /** Returns a method's code, which the profile lacks if the method was skipped later. */
    List<MethodShape> shapes(String method) {
        return byKey.getOrDefault(JvmName.unnumbered(method), List.of());
    }

    /** Returns the line of the first block of a method that the other side lacks, or else its first line, or 0. */
    int firstEdit(String method, SuiteCode other) {
        Set<Long> before = new HashSet<>();
        other.shapes(method).forEach(shape -> shape.blocks().forEach(block -> before.add(digest(block))));
        return byName.getOrDefault(method, List.of()).stream()
                .map(MethodProfile::shape)
                .map(shape -> shape.blocks().stream()
                        .filter(block -> !before.contains(digest(block)))
                        .map(Block::line)
                        .findFirst()
                        .orElse(shape.line()))
                .findFirst()
                .orElse(0);
    }

    private String classOf(String method) {
        return classOf.computeIfAbsent(method, name -> JvmName.assume(name).topLevel());
    }

    private static boolean same(MethodShape a, MethodShape b) {
        boolean same =
                a.schema() == b.schema() && a.blocks().size() == b.blocks().size();
        for (int i = 0; same && i < a.blocks().size(); i++) {
            same = digest(a.blocks().get(i)) == digest(b.blocks().get(i));
        }
        return same;
    }

    private static long digest(Block block) {
        return (long) block.fingerprint() << 32 ^ block.variables();
    }

    private static boolean drawsOnChance(MethodProfile method) {
        for (Call call : method.shape().calls()) {
            if (method.counts().block(call.block()) != 0
                    && CHANCE.matcher(call.target()).lookingAt()) {
                return true;
            }
        }
        return false;
    }
}
