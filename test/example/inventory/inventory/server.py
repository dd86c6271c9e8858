from concurrent.futures import ThreadPoolExecutor

import grpc
import inventory_pb2
import inventory_pb2_grpc

from .ledger import StockLedger


class InventoryService(inventory_pb2_grpc.InventoryServicer):
    def __init__(self, ledger: StockLedger):
        self.ledger = ledger

    def Reserve(self, request, context):
        reserved = self.ledger.take(request.sku, request.quantity)
        return inventory_pb2.ReserveReply(reserved=reserved)


def serve() -> None:
    server = grpc.server(ThreadPoolExecutor(max_workers=1))
    service = InventoryService(StockLedger({"rope": 40, "lantern": 6}))
    inventory_pb2_grpc.add_InventoryServicer_to_server(service, server)
    server.add_insecure_port("[::]:50051")
    server.start()
    server.wait_for_termination()
