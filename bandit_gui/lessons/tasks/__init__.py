"""What a lesson ends with: questions that can be failed, with new numbers on each try."""
