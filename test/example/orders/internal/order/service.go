package order

import (
	"context"
	"strconv"
)

type Line struct {
	SKU      string
	Quantity int32
}

type Order struct {
	ID     string `json:"id"`
	Status string `json:"status"`
}

// Reserver sets stock aside, or says why it cannot.
type Reserver interface {
	Reserve(ctx context.Context, sku string, quantity int32) error
}

type Service struct {
	stock  Reserver
	orders map[string]*Order
}

func NewService(stock Reserver) *Service {
	return &Service{stock: stock, orders: map[string]*Order{}}
}

// Place reserves the stock for every line and records the order.
func (s *Service) Place(ctx context.Context, lines []Line) (*Order, error) {
	for _, line := range lines {
		if err := s.stock.Reserve(ctx, line.SKU, line.Quantity); err != nil {
			return nil, err
		}
	}
	placed := &Order{ID: strconv.Itoa(len(s.orders) + 1), Status: "placed"}
	s.orders[placed.ID] = placed
	return placed, nil
}

func (s *Service) Find(id string) *Order {
	return s.orders[id]
}

func (s *Service) Cancel(id string) *Order {
	found := s.Find(id)
	if found != nil {
		found.Status = "cancelled"
	}
	return found
}
