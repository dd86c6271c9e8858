module example.com/shop/orders

go 1.22

require google.golang.org/grpc v1.64.0
