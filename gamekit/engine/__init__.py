"""Runs a Program: step by step in Python, and in bulk on either engine."""
