"""A class's work as Canvas or Moodle hands it out, and its marks as they take them in."""
