"""The Batch tab: many postings from one table."""
