import os

from hypothesis import HealthCheck, Phase, settings

common = {"deadline": None, "database": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("seeded", derandomize=True, max_examples=150, **common)
settings.register_profile("deep", derandomize=False, max_examples=5000, **common)
# A mutant only has to fail, so no time goes into shrinking.
quick = {"max_examples": 40, "phases": [Phase.explicit, Phase.generate]}
settings.register_profile("mutation", derandomize=True, **quick, **common)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))
