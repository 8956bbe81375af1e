"""One demo for each workflow, against fakes on this computer."""
