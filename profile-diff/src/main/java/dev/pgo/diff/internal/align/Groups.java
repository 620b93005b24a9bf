package dev.pgo.diff.internal.align;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Indices of two sides, grouped by key: a hash join, which keeps pairing linear. */
public final class Groups<K> {
    private final Map<K, Group> groups = new LinkedHashMap<>();

    /** The indices of one key, in the order in which they were added. */
    public record Group(List<Integer> a, List<Integer> b) {
        public boolean isUnique() {
            return a.size() == 1 && b.size() == 1;
        }
    }

    public void addA(K key, int index) {
        group(key).a.add(index);
    }

    public void addB(K key, int index) {
        group(key).b.add(index);
    }

    public Iterable<Group> all() {
        return groups.values();
    }

    /** Links, first to first, the groups that are as large on one side as on the other. */
    public void linkInOrder(IndexMap map) {
        for (Group group : all()) {
            for (int i = 0; i < group.a.size() && group.a.size() == group.b.size(); i++) {
                map.link(group.a.get(i), group.b.get(i));
            }
        }
    }

    private Group group(K key) {
        Group group = groups.get(key);
        if (group == null) {
            group = new Group(new ArrayList<>(1), new ArrayList<>(1));
            groups.put(key, group);
        }
        return group;
    }
}
