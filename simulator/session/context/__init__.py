"""What Claude's context holds: instructions, attachments, compaction, and the transcript that hooks read."""
