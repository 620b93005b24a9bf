package dev.pgo.benchmarks.calibration;

/** The ways in which simulated runs differ. All have sampling noise in their calls and branches besides. */
enum Noise {
    /** Each method's calls vary by 3%, on their own. */
    INDEPENDENT("Simulated, independent noise", 0.03),
    /** Five subsystems each vary as one by 3%, their methods by another 1%, and the length of the run by 20%. */
    CORRELATED("Simulated, correlated noise", 0.03),
    /** As the first, but with Student's t of 4 degrees of freedom, and some cold methods run in only a few runs. */
    HEAVY_TAILED("Simulated, heavy tails", 0.03),
    /** As the first, but by 10%: the noise is then three times the planted change. */
    LOUD("Simulated, loud noise", 0.1);

    final String title;
    final double spread;

    Noise(String title, double spread) {
        this.title = title;
        this.spread = spread;
    }
}
