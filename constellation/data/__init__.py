"""Whole copies of a home: backups, exports, putting one back, and erasing it all."""
