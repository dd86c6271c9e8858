package api

import (
	"encoding/json"
	"net/http"

	"example.com/shop/orders/internal/order"
)

type handlers struct {
	orders *order.Service
}

// Routes returns the HTTP API of the order service.
func Routes(orders *order.Service) http.Handler {
	h := &handlers{orders: orders}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /api/orders", h.createOrder)
	mux.HandleFunc("GET /api/orders/{id}", h.getOrder)
	mux.HandleFunc("POST /api/orders/{id}/cancel", h.cancelOrder)
	return mux
}

func (h *handlers) createOrder(w http.ResponseWriter, r *http.Request) {
	var body struct{ Lines []order.Line }
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	placed, err := h.orders.Place(r.Context(), body.Lines)
	if err != nil {
		http.Error(w, err.Error(), http.StatusConflict)
		return
	}
	reply(w, placed)
}

func (h *handlers) getOrder(w http.ResponseWriter, r *http.Request) {
	reply(w, h.orders.Find(r.PathValue("id")))
}

func (h *handlers) cancelOrder(w http.ResponseWriter, r *http.Request) {
	reply(w, h.orders.Cancel(r.PathValue("id")))
}

func reply(w http.ResponseWriter, found *order.Order) {
	if found == nil {
		http.Error(w, "no such order", http.StatusNotFound)
		return
	}
	json.NewEncoder(w).Encode(found)
}
