"""What the commands are built on: the demo, the doctor, evaluations, the bench, imports, and worded replies."""
