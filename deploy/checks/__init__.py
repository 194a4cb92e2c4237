"""The checks that deploy/check runs."""
