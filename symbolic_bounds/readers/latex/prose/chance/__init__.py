"""The words of learning theory: samples, their copies, random signs and bounded losses."""
