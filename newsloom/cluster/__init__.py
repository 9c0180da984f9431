"""Files of many pages, on a disk or an object store, and extracting them on Ray."""
