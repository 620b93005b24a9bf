package dev.pgo.collector.internal.code;

import dev.pgo.format.internal.name.JvmName;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The hashes and call targets of one class, each worked out once. The hashes are stored in profiles, so they must never
 * change: if they did, every method would look edited.
 */
final class NameHashes {
    private static final long FNV_BASIS = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    private final Map<String, Member> members = new HashMap<>();
    private final Map<String, Long> hashes = new HashMap<>();

    /** A field, method or type that an instruction names. */
    static final class Member {
        final long hash;
        private final String owner;
        private final String name;
        private final String descriptor;
        private final @Nullable Member sameName;
        private @Nullable String target;

        private Member(String owner, String name, String descriptor, long hash, @Nullable Member sameName) {
            this.owner = owner;
            this.name = name;
            this.descriptor = descriptor;
            this.hash = hash;
            this.sameName = sameName;
        }

        /** Returns the name of a method, as a call stores it. */
        String target() {
            if (target == null) {
                target = StableNames.method(owner, name, descriptor);
            }
            return target;
        }
    }

    static long mix(long hash, long value) {
        long mixed = (hash ^ value) * 0x9E3779B97F4A7C15L;
        return (mixed ^ (mixed >>> 29)) + 1;
    }

    Member member(String owner, String name, String descriptor) {
        Member first = members.get(name);
        for (Member member = first; member != null; member = member.sameName) {
            if (member.owner.equals(owner) && member.descriptor.equals(descriptor)) {
                return member;
            }
        }
        Member member = new Member(owner, name, descriptor, mix(mix(hash(owner), hash(name)), hash(descriptor)), first);
        members.put(name, member);
        return member;
    }

    /** Hashes a name without the numbers that compilers give to lambdas, anonymous classes and accessors. */
    long hash(String name) {
        Long known = hashes.get(name);
        if (known == null) {
            known = fnv(name.indexOf('$') < 0 ? name : unnumbered(StableNames.of(name)));
            hashes.put(name, known);
        }
        return known;
    }

    private static String unnumbered(String name) {
        if (name.startsWith("lambda$")) {
            return "lambda$";
        }
        return JvmName.unnumbered(name);
    }

    @SuppressWarnings("LoopOverCharArray") // In the interpreter, one copy is far cheaper than a call for each char.
    private static long fnv(String text) {
        long hash = FNV_BASIS;
        for (char c : text.toCharArray()) {
            hash = (hash ^ c) * FNV_PRIME;
        }
        return hash;
    }
}
