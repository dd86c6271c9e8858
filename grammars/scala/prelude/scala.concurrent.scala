package scala.concurrent

class Future[A] {
  def foreach(action: A => Any)(implicit context: Any): Unit
  def onComplete(action: scala.util.Try[A] => Any)(implicit context: Any): Unit
  def filter(test: A => Boolean)(implicit context: Any): Future[A]
  def recover(fallback: Throwable => Any)(implicit context: Any): Future[A]
  def recoverWith(fallback: Throwable => Any)(implicit context: Any): Future[A]
  def map[B](change: A => B)(implicit context: Any): Future[B]
  def flatMap[B](change: A => Future[B])(implicit context: Any): Future[B]
  def zip[B](other: Future[B]): Future[(A, B)]
}
object Future {
  def apply[A](value: A)(implicit context: Any): Future[A]
  def successful[A](value: A): Future[A]
  def sequence[A](futures: Seq[Future[A]])(implicit context: Any): Future[Seq[A]]
  def traverse[A, B](items: Seq[A])(change: A => Future[B])(implicit context: Any): Future[Seq[B]]
}
object Await {
  def result[A](future: Future[A], limit: Any): A
}
