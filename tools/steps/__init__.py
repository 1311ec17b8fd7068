"""Getting started: the steps hidden in a task, and the one thing to do next."""
