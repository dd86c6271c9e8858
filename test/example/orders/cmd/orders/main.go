package main

import (
	"log"
	"net/http"

	"example.com/shop/orders/internal/api"
	"example.com/shop/orders/internal/order"
	"example.com/shop/orders/internal/stock"
)

func main() {
	inventory, err := stock.Dial("inventory:50051")
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(http.ListenAndServe(":8080", api.Routes(order.NewService(inventory))))
}
