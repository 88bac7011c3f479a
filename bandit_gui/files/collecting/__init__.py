"""Finding a class's results in whatever the teacher has. All that gives no result gets a note."""
