from .events import announce_low_stock

LOW_STOCK_THRESHOLD = 5


class StockLedger:
    """How many of each product are left."""

    def __init__(self, counts: dict[str, int]):
        self.counts = counts

    def take(self, sku: str, quantity: int) -> bool:
        """Takes stock out if there is enough, and warns when little is left."""
        left = self.counts.get(sku, 0) - quantity
        if left < 0:
            return False
        self.counts[sku] = left
        if left < LOW_STOCK_THRESHOLD:
            announce_low_stock(sku, left)
        return True
