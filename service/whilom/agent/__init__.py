"""What agents are given: answers, context, core memory, hierarchies, procedures and packs."""
