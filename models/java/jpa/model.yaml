library: JPA and Hibernate
language: java
advice:
  sql_injection: Write `:name` in the query and bind the value with `setParameter`.
types:
  javax.persistence.EntityManagerFactory, org.hibernate.SessionFactory:
    methods:
      createEntityManager, openSession, getCurrentSession, openStatelessSession:
        { returns: org.hibernate.Session, flows: [] }
  javax.persistence.EntityManager:
    methods:
      createQuery:
        - { returns: javax.persistence.Query, flows: [] }
        - sink: &sql { kind: sql_injection, at: arg0, depth: own }
          unless: { at: arg0, type: javax.persistence.criteria.CriteriaQuery }
      createNativeQuery, createSQLQuery, createStoredProcedureQuery, createSelectionQuery, createMutationQuery:
        { returns: javax.persistence.Query, sink: *sql }
      createNamedQuery, getNamedQuery: { returns: javax.persistence.Query, flows: [] }
      getCriteriaBuilder: { returns: javax.persistence.criteria.CriteriaBuilder, flows: [] }
      find, getReference, get, load: { instanceOf: arg0, source: { kind: stored } }
      persist, merge, remove, save, saveOrUpdate, update, delete: { writes: true, flows: arg0 -> return }
  org.hibernate.Session, org.hibernate.StatelessSession:
    extends: javax.persistence.EntityManager
  javax.persistence.criteria.CriteriaBuilder:
    methods:
      "*": { flows: [] }
  javax.persistence.Query, javax.persistence.TypedQuery, org.hibernate.Query, org.hibernate.query.Query, org.hibernate.query.NativeQuery:
    methods:
      "*": { returns: this, flows: [] }
      getResultList, getSingleResult, getResultStream, list, uniqueResult: { source: { kind: stored } }
      executeUpdate: { writes: true, flows: [] }
  org.hibernate.criterion.Restrictions:
    methods:
      sqlRestriction: { sink: *sql }
  javax.jdo.PersistenceManager:
    methods:
      newQuery: { returns: javax.jdo.Query, sink: { kind: sql_injection, at: last, depth: own } }
  javax.jdo.Query:
    methods:
      setFilter, setGrouping, setOrdering: { sink: *sql }
  io.quarkus.hibernate.orm.panache.PanacheEntity, io.quarkus.hibernate.orm.panache.PanacheEntityBase, io.quarkus.hibernate.orm.panache.PanacheRepository:
    methods:
      find, list, stream, count: { sink: *sql }
      update, delete: { sink: *sql, writes: true }
      persist: { writes: true }
