package org.springframework.data.repository.kotlin

import kotlinx.coroutines.flow.Flow
import org.springframework.data.repository.Repository

interface CoroutineCrudRepository<T, ID> : Repository<T, ID> {
  fun save(row: T): T
  fun findById(id: ID): T
  fun findAll(): Flow<T>
  fun findAllById(ids: Any): Flow<T>
}
