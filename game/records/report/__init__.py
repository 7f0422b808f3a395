"""The battle report: what each unit did, and each side's luck."""
