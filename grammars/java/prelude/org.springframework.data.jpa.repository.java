package org.springframework.data.jpa.repository;

import java.util.*;
import org.springframework.data.domain.*;
import org.springframework.data.jpa.domain.Specification;
import org.springframework.data.repository.*;

interface JpaRepository<T, ID> extends ListCrudRepository<T, ID>, ListPagingAndSortingRepository<T, ID> {
  T saveAndFlush(T row); List<T> saveAllAndFlush(Iterable<T> rows); T getReferenceById(ID id); T getById(ID id); T getOne(ID id);
  List<T> findAll(Example<T> example); Optional<T> findOne(Example<T> example);
}
interface JpaSpecificationExecutor<T> {
  Optional<T> findOne(Specification<T> where); List<T> findAll(Specification<T> where); List<T> findAll(Specification<T> where, Sort order); Page<T> findAll(Specification<T> where, Pageable page);
}
