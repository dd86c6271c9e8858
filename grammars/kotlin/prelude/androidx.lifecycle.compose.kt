package androidx.lifecycle.compose

import androidx.compose.runtime.State
import kotlinx.coroutines.flow.Flow

fun <T> Flow<T>.collectAsStateWithLifecycle(initialValue: Any = 0): State<T>
