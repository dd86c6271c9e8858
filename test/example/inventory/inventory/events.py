import json

from kafka import KafkaProducer

LOW_STOCK_TOPIC = "stock.low"

producer = KafkaProducer(bootstrap_servers="kafka:9092")


def announce_low_stock(sku: str, left: int) -> None:
    producer.send(LOW_STOCK_TOPIC, json.dumps({"sku": sku, "left": left}).encode())
