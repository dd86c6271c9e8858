package org.springframework.data.mongodb.repository;

import java.util.List;
import org.springframework.data.repository.*;
import org.springframework.data.repository.reactive.*;
import reactor.core.publisher.*;

interface MongoRepository<T, ID> extends ListCrudRepository<T, ID>, ListPagingAndSortingRepository<T, ID> { T insert(T row); List<T> insert(Iterable<T> rows); }
interface ReactiveMongoRepository<T, ID> extends ReactiveSortingRepository<T, ID> { Mono<T> insert(T row); Flux<T> insert(Iterable<T> rows); }
