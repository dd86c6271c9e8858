"""Keeps count of the stock."""
