package dev.pgo.collector.internal.tests;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The methods in which the JDK fills a cache of its own on first use. The first date that a JVM parses costs two million
 * instructions for the names of time zones, which no test should pay for coming first.
 */
final class JdkCaches {
    /** By class. An empty set stands for all of its methods. */
    private static final Map<String, Set<String>> METHODS = new HashMap<>();

    static {
        // Reflection.
        add("java/io/ObjectStreamClass", "getSerialVersionUID", "lookup");
        add("java/lang/Class", "createAnnotationData", "enumConstantDirectory", "getEnumConstantsShared");
        add("java/lang/Class", "privateGetDeclaredConstructors", "privateGetDeclaredFields");
        add("java/lang/Class", "privateGetDeclaredMethods", "privateGetPublicFields", "privateGetPublicMethods");
        add("java/lang/reflect/Constructor", "acquireConstructorAccessor");
        add("java/lang/reflect/Executable", "declaredAnnotations");
        add("java/lang/reflect/Field", "acquireFieldAccessor", "acquireOverrideFieldAccessor", "declaredAnnotations");
        add("java/lang/reflect/Method", "acquireMethodAccessor");
        add("java/lang/reflect/Proxy", "getProxyConstructor");
        // Resources, jars and addresses.
        add("java/net/InetAddress", "getAllByName0", "getLocalHost");
        add("java/net/URL", "getURLStreamHandler");
        add("java/util/jar/JarFile", "checkForSpecialAttributes", "getManifestFromReference", "initializeVerifier");
        add("java/util/jar/JarFile", "maybeInstantiateVerifier");
        add("jdk/internal/loader/BuiltinClassLoader", "findMiscResource");
        add("jdk/internal/loader/URLClassPath", "getLoader");
        // No cache, but its cost follows the length of the class path, so a new dependency would fail tests.
        add("jdk/internal/loader/URLClassPath", "findResource", "getResource");
        add("sun/net/www/protocol/jar/JarFileFactory");
        // Providers.
        add("java/nio/charset/Charset", "lookup");
        add("java/security/Provider", "getService");
        add("sun/security/jca/ProviderConfig", "getProvider");
        add("sun/security/provider/NativePRNG$RandomIO", "getMixRandom");
        add("java/security/Provider$Service", "getDefaultConstructor", "getImplClass");
        add("java/util/logging/LogManager", "addLogger", "ensureLogManagerInitialized");
        // Tables of powers.
        add("java/math/BigDecimal", "expandBigIntegerTenPowers");
        add("java/math/BigInteger", "getRadixConversionCache");
        // Locales and time zones.
        add("java/text/BreakIterator", "createBreakInstance");
        add("java/time/format/DateTimeTextProvider", "createStore");
        add("sun/util/locale/provider/CollatorProviderImpl");
        add("java/text/DateFormatSymbols", "initializeData");
        add("java/time/zone/ZoneRulesProvider", "getRules");
        add("java/util/Currency", "getInstance");
        add("java/util/Formatter", "getDecimalFormatSymbols");
        add("java/util/ResourceBundle", "getBundleImpl");
        add("java/util/TimeZone", "setDefaultZone");
        add("sun/util/calendar/ZoneInfoFile", "getZoneInfo0");
        add("sun/util/locale/provider/CalendarDataUtility");
        add("sun/util/locale/provider/JRELocaleProviderAdapter");
        add("sun/util/locale/provider/LocaleProviderAdapter");
        add("sun/util/locale/provider/LocaleResources");
        add("sun/util/locale/provider/LocaleServiceProviderPool", "findProviders", "getPool");
        add("sun/util/locale/provider/TimeZoneNameUtility");
    }

    private JdkCaches() {}

    private static void add(String className, String... methods) {
        Set<String> all = new HashSet<>(METHODS.getOrDefault(className, Set.of()));
        all.addAll(Set.of(methods));
        METHODS.put(className, all);
    }

    /** Returns whether a class, by its internal name, has such methods. */
    static boolean areIn(String className) {
        return METHODS.containsKey(className);
    }

    /** Returns whether a method of such a class is one. */
    static boolean fills(String className, String method) {
        Set<String> methods = METHODS.getOrDefault(className, Set.of());
        return !method.startsWith("<") && (methods.isEmpty() || methods.contains(method));
    }
}
