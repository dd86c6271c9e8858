package stock

import (
	"context"
	"fmt"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"example.com/shop/orders/gen/inventorypb"
)

// Client reserves stock in the inventory service.
type Client struct {
	inventory inventorypb.InventoryClient
}

func Dial(address string) (*Client, error) {
	conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		return nil, err
	}
	return &Client{inventory: inventorypb.NewInventoryClient(conn)}, nil
}

func (c *Client) Reserve(ctx context.Context, sku string, quantity int32) error {
	reply, err := c.inventory.Reserve(ctx, &inventorypb.ReserveRequest{Sku: sku, Quantity: quantity})
	if err != nil {
		return err
	}
	if !reply.Reserved {
		return fmt.Errorf("%s is out of stock", sku)
	}
	return nil
}
