"""What makes a text sound like itself: its words, its phrases and its habits."""
