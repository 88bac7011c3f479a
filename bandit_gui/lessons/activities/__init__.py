"""What a step runs or lets the student play, and the facts that each kind offers to the step's text."""
