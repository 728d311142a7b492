from hypothesis import HealthCheck, settings

# Seeded, so a failure repeats; no deadline, so a slow machine is no failure.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
