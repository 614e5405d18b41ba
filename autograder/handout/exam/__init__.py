"""Problems and written questions as printed papers, and as banks for Moodle and Canvas."""
