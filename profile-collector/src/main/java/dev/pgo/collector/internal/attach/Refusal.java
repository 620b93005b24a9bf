package dev.pgo.collector.internal.attach;

import dev.pgo.format.support.ProfileException;

/** Why no window can be taken of a process. */
public enum Refusal {
    NO_PROCESS("does not exist", "List the running JVMs with jps -l."),
    OTHER_USER("belongs to another user", "Run pgo as that user, as in sudo -u NAME pgo collect."),
    NOT_A_JVM("is not a HotSpot JVM", "Give the id of the java process itself, not of its start script: see jps -l."),
    NOT_LISTED(
            "is not a JVM that jps lists", "Give the id of a HotSpot JVM that was not started with -XX:-UsePerfData."),
    STOPPED("is stopped", "Let it continue, with kill -CONT, and try again."),
    NOT_LISTENING("is a JVM that does not answer to an attach yet", "Try again when it has started."),
    ATTACH_OFF("has attaching switched off", "Start it without -XX:+DisableAttachMechanism, or with -javaagent."),
    AGENTS_OFF("has the loading of agents switched off", "Start it with -XX:+EnableDynamicAgentLoading."),
    PRIVATE_TMP("has a /tmp of its own, which this Java cannot attach through", "Set JAVA_HOME to a JDK 25 for pgo."),
    BUSY("is being measured by another pgo", "Wait until that window has ended.");

    private final String problem;
    private final String remedy;

    Refusal(String problem, String remedy) {
        this.problem = problem;
        this.remedy = remedy;
    }

    public ProfileException of(long pid) {
        return new ProfileException("process " + pid + " " + problem, remedy);
    }
}
