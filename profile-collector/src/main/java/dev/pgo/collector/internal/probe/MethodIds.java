package dev.pgo.collector.internal.probe;

/**
 * The numbers by which a method's probes name its parts to the runtime.
 *
 * @param method of its counters
 * @param firstReceiver of its first receiver site; the others follow
 * @param firstObject of its first site that allocates an object
 * @param firstNative of its first native site
 */
public record MethodIds(int method, int firstReceiver, int firstObject, int firstNative) {}
