"""The war band builder, the unit editor and the band picker."""
