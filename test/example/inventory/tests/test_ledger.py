from inventory.ledger import StockLedger


def test_refuses_more_than_is_left():
    ledger = StockLedger({"rope": 10})
    assert not ledger.take("rope", 11)
    assert ledger.counts["rope"] == 10
