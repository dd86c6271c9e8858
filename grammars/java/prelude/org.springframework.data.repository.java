package org.springframework.data.repository;

import java.util.*;
import org.springframework.data.domain.*;

interface Repository<T, ID> {}
interface CrudRepository<T, ID> extends Repository<T, ID> {
  T save(T row); Iterable<T> saveAll(Iterable<T> rows); Optional<T> findById(ID id); Iterable<T> findAll(); Iterable<T> findAllById(Iterable<ID> ids);
}
interface ListCrudRepository<T, ID> extends CrudRepository<T, ID> { List<T> saveAll(Iterable<T> rows); List<T> findAll(); List<T> findAllById(Iterable<ID> ids); }
// Before version 3 this one had the methods of CrudRepository too.
interface PagingAndSortingRepository<T, ID> extends CrudRepository<T, ID> { Iterable<T> findAll(Sort order); Page<T> findAll(Pageable page); }
interface ListPagingAndSortingRepository<T, ID> extends PagingAndSortingRepository<T, ID> { List<T> findAll(Sort order); }
