package dev.pgo.benchmarks.calibration;

/** The ways in which simulated runs differ. All have sampling noise in their calls and branches besides. */
enum Noise {
    /** Each method's calls vary by 3%, on their own. */
    INDEPENDENT("Simulated, independent noise", 0.03, 0),
    /** Five subsystems each vary as one by 3%, their methods by another 1%, and the length of the run by 20%. */
    CORRELATED("Simulated, correlated noise", 0.03, 300),
    /** As the first, but with Student's t of 4 degrees of freedom, and some cold methods run in only a few runs. */
    HEAVY_TAILED("Simulated, heavy tails", 0.03, 600),
    /** As the first, but by 10%: the noise is then three times the planted change. */
    LOUD("Simulated, loud noise", 0.1, 900);

    final String title;
    final double spread;
    final int firstSeed;

    Noise(String title, double spread, int firstSeed) {
        this.title = title;
        this.spread = spread;
        this.firstSeed = firstSeed;
    }
}
