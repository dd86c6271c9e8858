package org.springframework.data.repository.reactive;

import org.springframework.data.repository.Repository;
import reactor.core.publisher.*;

interface ReactiveCrudRepository<T, ID> extends Repository<T, ID> {
  Mono<T> save(T row); Flux<T> saveAll(Object rows); Mono<T> findById(Object id); Flux<T> findAll(); Flux<T> findAllById(Object ids);
  Mono<Boolean> existsById(Object id); Mono<Long> count(); Mono<Void> delete(T row); Mono<Void> deleteById(Object id); Mono<Void> deleteAll(Object... rows);
}
interface ReactiveSortingRepository<T, ID> extends ReactiveCrudRepository<T, ID> { Flux<T> findAll(org.springframework.data.domain.Sort order); }
